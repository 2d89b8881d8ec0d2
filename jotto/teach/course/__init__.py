"""The course: short lessons, each with one goal and a fresh exercise whenever it is asked."""
