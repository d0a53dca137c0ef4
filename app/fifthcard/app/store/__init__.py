"""All that is kept on disk: settings, acts, the tally, practice records and labels."""
