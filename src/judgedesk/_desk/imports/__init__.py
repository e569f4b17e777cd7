"""A club's imports: files that wait for their review, the layout that it taught, and what each import did."""
