"""Event structure (Bosselut et al. 2016): fit events, decode albums, order and summarise them."""
