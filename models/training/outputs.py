"""How many numbers, or maps, each network gives. `fifthcard.models.labels` says what they mean."""

CARD_DETECTOR_OUTPUTS = 4
COARSE_DETECTOR_OUTPUTS = 2
ALIGNER_OUTPUTS = 9
CARD_CLASSIFIER_OUTPUTS = 24
INDEX_DETECTOR_OUTPUTS = 8
INDEX_CLASSIFIER_OUTPUTS = 34
