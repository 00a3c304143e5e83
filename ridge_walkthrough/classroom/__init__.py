"""A class that follows a presenter and answers their questions. There is no transport here."""
