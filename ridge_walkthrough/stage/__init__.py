"""Puts any scene on a page: the component, the frame socket and the files that the browser loads."""
