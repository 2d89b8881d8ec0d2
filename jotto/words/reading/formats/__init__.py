"""The kinds of file. Each module turns one kind into lines of text or a `Table` of cells."""
