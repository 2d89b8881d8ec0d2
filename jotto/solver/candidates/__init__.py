"""Which secrets fit the turns: counted, sampled and summarised, whether or not they are listed."""
