@echo off
rem Starts fivefold, and opens its page in the browser. Closing this window stops it.
"%~dp0fivefold.exe" serve --open || pause
