"""What lies on the table, as far as the trick is concerned. It decides nothing about a round."""
