"""Reading the word files that people really have.

`files` picks a reader, which gives a `table`. `header` and `columns` find what is where in it,
`entries` and `trimming` find the words, and `report` accounts for every entry.
"""
