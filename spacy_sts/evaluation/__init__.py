"""Benchmark readers, metrics, tables and plots."""
