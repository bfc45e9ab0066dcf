@echo off
rem Drop a mod's folder on this file to see its report in the browser.
rem No paths inside parentheses here: the one in "Program Files (x86)" would end the block.
setlocal DisableDelayedExpansion
title eu4-maplint

if not exist "%~dp0eu4-maplint.exe" goto no_program
if "%~1"=="" goto no_mod

"%~dp0eu4-maplint.exe" check "%~1" --open
goto end

:no_program
echo eu4-maplint.exe is not beside this file.
echo Unpack the whole archive first: right-click it, and choose "Extract All".
goto end

:no_mod
echo Drag your mod's folder onto "Check my map", and let go.
echo Its zip or its .mod file works too. Mods are usually in
echo Documents\Paradox Interactive\Europa Universalis IV\mod

:end
echo.
pause
