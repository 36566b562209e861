"""The report: one offline HTML page of a topic's results."""
