"""One module per source format. All yield one batch shape to one writer."""
