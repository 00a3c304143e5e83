"""The Ridge Walkthrough app: scenes, the stage that shows them, lesson text and the lab."""
