"""Whole documents: cutting them into sentences, aligning two of them, and searching one."""
