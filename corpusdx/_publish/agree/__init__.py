"""`agree`: how well annotators agree, where they do not, and what most of them say."""
