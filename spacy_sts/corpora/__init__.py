"""Where raw text comes from: users' files and NLTK's data packages."""
