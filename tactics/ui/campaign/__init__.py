"""The screens of a campaign that is played alone, and the parts that the GM's shares with them."""
