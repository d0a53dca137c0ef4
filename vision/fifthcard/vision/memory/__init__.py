"""What a person has said that a card looks like. It uses no network, so what is kept outlasts them."""
