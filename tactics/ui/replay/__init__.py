"""The replay theatre, and the browser of saves that leads to it."""
