"""An act: all the words, colours and clips that the audience gets."""
