"""Priority 2: the planned rounds stay possible without a rematch or a second bye."""
