"""The places that show the pages. Each gives the renderer frames, navigation and a link to share."""
