"""From the bytes of a file to a design matrix. See docs/files.md."""
