"""From hand-ins and typed marks to grades and reports."""
