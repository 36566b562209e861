"""What the report and the plots share: the results that they show, their words and layouts."""
