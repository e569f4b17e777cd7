"""What every page is made with, and the pages that all games share."""
