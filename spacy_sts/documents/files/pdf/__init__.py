"""PDF files: from placed characters to lines, and from lines to paragraphs."""
