"""What describes a photo: its words and its pixels."""
