"""The Ridge Walkthrough app: scenes, the course that tells them, the lab, and the hosts that show it all."""
