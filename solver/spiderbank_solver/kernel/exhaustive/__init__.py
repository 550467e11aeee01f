"""The plain exhaustive pass: a second opinion on the proof, with which it shares no search code."""
