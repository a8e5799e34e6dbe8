@echo off
setlocal
if not exist "%~dp0python\python.exe" goto packed
rem Nothing comes from another Python on this computer, and nothing is written in this folder.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set "PYTHONPYCACHEPREFIX=%LOCALAPPDATA%\escoba"
echo escoba...
"%~dp0python\python.exe" -Pm escoba {command} %*
set status=%errorlevel%
if not %status%==0 pause
exit /b %status%

:packed
rem Inside a zip, Windows takes out only the file that is clicked. A browser can show Persian.
set "note=%TEMP%\escoba.html"
set "unpack=Unpack the zip first: right-click it and choose Extract All. Then double-click %~n0 in the new folder."
>"%note%" echo ^<title^>escoba^</title^>^<body style="font: 2em Tahoma; margin: 2em"^>
>>"%note%" echo ^<p dir=rtl lang=fa^>اول فایل زیپ را باز کنید: روی آن راست‌کلیک کنید و Extract All را بزنید. بعد در پوشهٔ تازه روی %~n0 دو بار کلیک کنید.^</p^>
>>"%note%" echo ^<p lang=en^>%unpack%^</p^>
echo %unpack%
start "" "%note%"
pause
exit /b 1
