"""From a scenario's files to arrays, so that no scenario needs compiling."""
