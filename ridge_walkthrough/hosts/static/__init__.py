"""The second host: a folder of files, whose scenes run in the reader's browser."""
