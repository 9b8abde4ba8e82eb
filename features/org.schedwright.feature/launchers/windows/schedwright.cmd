@echo off
rem Opens the workbench or runs a command.
setlocal
set "home=%~dp0"
if not defined SCHEDWRIGHT_HOME set "SCHEDWRIGHT_HOME=%USERPROFILE%\.schedwright"
set "threads=" & set "memory="
if exist "%SCHEDWRIGHT_HOME%\preferences.properties" for /f "usebackq tokens=1,2 delims==" %%k in ("%SCHEDWRIGHT_HOME%\preferences.properties") do (
  if "%%k"=="threads" if not "%%l"=="0" set "threads=-XX:ActiveProcessorCount=%%l"
  if "%%k"=="memory" if not "%%l"=="0" set "memory=-Xmx%%lg"
)
set "options=-Djava.awt.headless=true -XX:MaxRAMPercentage=60 %threads% %memory% %SCHEDWRIGHT_JAVA_OPTIONS%"
set "files="
if "%~1"=="" goto workbench
for %%c in (inspect convert simulate predict learn forecast ask compare pack example run sweep list classpath) do if "%~1"=="%%c" goto command
if not exist "%~1" goto command
:collect
rem No file name holds a bar.
set "files=%files%|%~f1"
shift
if not "%~1"=="" goto collect
:workbench
for %%j in ("%home%plugins\org.eclipse.equinox.launcher_*.jar") do set "launcher=%%~fj"
start "" javaw -XX:MaxGCPauseMillis=30 -Xmn48m %options% "-Dschedwright.plugins=%SCHEDWRIGHT_HOME%\plugins" "-Dschedwright.cache=%SCHEDWRIGHT_HOME%\cache" "-Dschedwright.preferences=%SCHEDWRIGHT_HOME%\preferences.properties" -Dosgi.locking=none "-Dschedwright.open=%files%" -jar "%launcher%" -nosplash -data "%SCHEDWRIGHT_HOME%\workspace"
exit /b 0
:command
java %options% "-Dschedwright.plugins=%SCHEDWRIGHT_HOME%\plugins" "-Dschedwright.cache=%SCHEDWRIGHT_HOME%\cache" "-Dschedwright.preferences=%SCHEDWRIGHT_HOME%\preferences.properties" -cp "%home%plugins\*" org.schedwright.cli.internal.Main %*
exit /b %errorlevel%
