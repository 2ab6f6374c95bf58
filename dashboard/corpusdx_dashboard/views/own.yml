# Its panels are made from the tables that the warehouse has.
title: Own metrics
question: What do the project's own models say?
about: >-
  Each table that the project's models build. The controls apply where a table has a column bundle, corpus or scope.
