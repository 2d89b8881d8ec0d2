"""Reading the word files that people really have, in four stages.

1. `file_kinds` picks one of the `readers`, which gives tables. `several_lists` parts those that
   share one, and `header` finds the headings of each.
2. `layout` chooses each table's words, meanings and ranks, by what can be told of its `columns`.
3. `judging` looks at what comes out, for the `signs` of a misreading, and acts on them.
4. `entries` turns the cells into entries, and `trimming` finds the word in each.

`report` accounts for every cell. A `hunspell` dictionary and jotto's own `word_table` say what
their words are, and so need no last stage.
"""
