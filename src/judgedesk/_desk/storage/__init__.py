"""Events in the database, and who may reach them."""
