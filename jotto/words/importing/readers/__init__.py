"""A reader for each kind of file. Each gives tables, or lines that `text` cuts into tables."""
