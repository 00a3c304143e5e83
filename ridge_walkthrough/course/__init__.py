"""The lessons, their questions and the glossary: text from assets in, page data out. Start at pages.py."""
