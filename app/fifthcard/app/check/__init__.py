"""The check before a show: one flow, which the terminal and the operator's page both follow."""
