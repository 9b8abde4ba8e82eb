@echo off
rem Opens the workbench or runs a command.
setlocal
if not defined SCHEDWRIGHT_HOME set "SCHEDWRIGHT_HOME=%USERPROFILE%\.schedwright"
set "options=-Djava.awt.headless=true -XX:MaxRAMPercentage=60 %SCHEDWRIGHT_JAVA_OPTIONS%"
if "%~1"=="" goto workbench
if exist "%~1" goto workbench
java %options% "-Dschedwright.plugins=%SCHEDWRIGHT_HOME%\plugins" -cp "%~dp0plugins\*" org.schedwright.cli.internal.Main %*
exit /b %errorlevel%
:workbench
for %%j in ("%~dp0plugins\org.eclipse.equinox.launcher_*.jar") do start "" javaw -XX:MaxGCPauseMillis=30 -Xmn48m %options% "-Dschedwright.plugins=%SCHEDWRIGHT_HOME%\plugins" -Dosgi.locking=none "-Dschedwright.open=%~f1" -jar "%%~fj" -nosplash -data "%SCHEDWRIGHT_HOME%\workspace"
