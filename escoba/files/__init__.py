"""Files of any kind: safe writes, format versions, spreadsheets, zips and their limits."""
