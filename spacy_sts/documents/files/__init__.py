"""Reading the text of Word and PDF files, as a reader sees it."""
