"""Files of rows and cells, as people save them. Each line is used, is plainly a title or a note, or is refused."""
