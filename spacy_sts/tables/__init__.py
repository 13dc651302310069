"""Users' tables: CSV, TSV, JSONL, Excel and plain lines, as people really save them."""
