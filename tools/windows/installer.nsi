; The Windows installer. build.py gives it VERSION, PROGRAM, KILOBYTES, OUTPUT and COMPRESSOR.
; It writes only in the user's own folders. The data is in $LOCALAPPDATA\judgedesk, which it never touches.

Target amd64-unicode
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\judgedesk"
!define MENU "$SMPROGRAMS\judgedesk"

Name "judgedesk"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\judgedesk"
InstallDirRegKey HKCU "${KEY}" "InstallLocation"
BrandingText "judgedesk ${VERSION}"

!define MUI_ICON "${PROGRAM}/judgedesk.ico"
!define MUI_UNICON "${PROGRAM}/judgedesk.ico"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_ALWAYSSHOW
!define MUI_LANGDLL_WINDOWTITLE "judgedesk"
!define MUI_LANGDLL_INFO "Мова · Idioma · Language"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME "InstallerLanguage"

!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION StartDesk
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Ukrainian
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_RESERVEFILE_LANGDLL

!macro Say name english ukrainian spanish
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_UKRAINIAN} "${ukrainian}"
  LangString ${name} ${LANG_SPANISH} "${spanish}"
!macroend

!insertmacro Say Code en uk es
!insertmacro Say Welcome \
  "judgedesk runs tournaments from this laptop. It needs no administrator and no internet.$\n$\nIf it is installed already, your events and accounts are kept." \
  "judgedesk проводить турніри з цього ноутбука. Права адміністратора та інтернет не потрібні.$\n$\nЯкщо його вже встановлено, ваші турніри й облікові записи збережуться." \
  "judgedesk lleva torneos desde este portátil. No necesita administrador ni internet.$\n$\nSi ya está instalado, tus torneos y cuentas se conservan."
!insertmacro Say Finished \
  "judgedesk is on your desktop and in the Start menu. It opens in your browser.$\n$\nIf Windows asks about Python and the firewall, allow it on every kind of network, or phones will not connect." \
  "judgedesk є на робочому столі та в меню «Пуск». Він відкривається у браузері.$\n$\nЯкщо Windows запитає про Python і брандмауер, дозвольте доступ у всіх мережах, інакше телефони не під’єднаються." \
  "judgedesk está en el escritorio y en el menú Inicio. Se abre en el navegador.$\n$\nSi Windows pregunta por Python y el firewall, permítelo en todas las redes, o los móviles no podrán conectarse."
!insertmacro Say DataStays \
  "The program will be removed. Your events and backups stay in $LOCALAPPDATA\judgedesk." \
  "Програму буде видалено. Ваші турніри й резервні копії залишаться в $LOCALAPPDATA\judgedesk." \
  "Se quitará el programa. Tus torneos y copias de seguridad se quedan en $LOCALAPPDATA\judgedesk."
!insertmacro Say MayStop \
  "judgedesk is running. Stop it and go on? Everything entered is kept, but phones lose the connection." \
  "judgedesk працює. Зупинити його й продовжити? Усе введене збережеться, але телефони втратять зв’язок." \
  "judgedesk está en marcha. ¿Detenerlo y seguir? Todo lo anotado se conserva, pero los móviles pierden la conexión."
!insertmacro Say StillRunning \
  "judgedesk is still running. Close its windows, such as the demo's, and try again. Nothing has been changed." \
  "judgedesk досі працює. Закрийте його вікна, наприклад демо, і спробуйте ще раз. Нічого не змінено." \
  "judgedesk sigue en marcha. Cierra sus ventanas, como la de la demo, y vuelve a intentarlo. No se ha cambiado nada."
!insertmacro Say TooOld \
  "judgedesk needs Windows 10 or later." \
  "Для judgedesk потрібна Windows 10 або новіша." \
  "judgedesk necesita Windows 10 o posterior."
!insertmacro Say Preparing "Preparing the first start…" "Підготовка до першого запуску…" "Preparando el primer arranque…"
!insertmacro Say DoesNotRun \
  "judgedesk does not run on this computer. See whether the disk is full or an antivirus has blocked it, and install it again." \
  "judgedesk не запускається на цьому комп’ютері. Перевірте, чи є місце на диску й чи не блокує його антивірус, і встановіть знову." \
  "judgedesk no funciona en este ordenador. Mira si el disco está lleno o si lo bloquea un antivirus, y vuelve a instalarlo."
!insertmacro Say ResetEntry "judgedesk - forgotten password" "judgedesk - забутий пароль" "judgedesk - contraseña olvidada"
!insertmacro Say StopEntry "judgedesk - stop" "judgedesk - зупинити" "judgedesk - detener"
!insertmacro Say DemoEntry "judgedesk - demo" "judgedesk - демо" "judgedesk - demo"

; Windows lets nobody write to a program that is running. Sets the error flag if this one is.
!macro TryWriting program
  ${If} ${FileExists} "$INSTDIR\runtime\${program}"
    FileOpen $0 "$INSTDIR\runtime\${program}" a
    FileClose $0
  ${EndIf}
!macroend

!macro CheckIdle
  ClearErrors
  !insertmacro TryWriting pythonw.exe
  !insertmacro TryWriting python.exe
!macroend

; Removes the installed version whole, so that none of its files is mixed into the next one.
!macro RemoveProgram
  !insertmacro CheckIdle
  ${If} ${Errors}
    MessageBox MB_OKCANCEL|MB_ICONQUESTION "$(MayStop)" /SD IDOK IDOK +2
    Quit
    ExecWait '"$INSTDIR\runtime\pythonw.exe" -I -m judgedesk stop'
    StrCpy $1 0
    ${Do}
      !insertmacro CheckIdle
      ${IfNot} ${Errors}
        ${Break}
      ${EndIf}
      IntOp $1 $1 + 1
      ${If} $1 > 60
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
        Abort
      ${EndIf}
      Sleep 250
    ${Loop}
  ${EndIf}
  RMDir /r "$INSTDIR\runtime"
  RMDir /r "$INSTDIR\licences"
  Delete "${MENU}\judgedesk*.lnk"
!macroend

; -I keeps any other Python on this computer, and its settings, out of ours.
!macro Shortcut place program command
  CreateShortcut "${place}.lnk" "$INSTDIR\runtime\${program}" "-I -m judgedesk ${command} --lang $(Code)" \
    "$INSTDIR\judgedesk.ico"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Function StartDesk
  Exec '"$INSTDIR\runtime\pythonw.exe" -I -m judgedesk start --lang $(Code)'
FunctionEnd

Section
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  DetailPrint "$(Preparing)"
  SetDetailsPrint none
  InitPluginsDir
  File /oname=$PLUGINSDIR\warm_up.py warm_up.py
  ExecWait '"$INSTDIR\runtime\pythonw.exe" -I "$PLUGINSDIR\warm_up.py" "$PLUGINSDIR\desk"' $0
  SetDetailsPrint both
  ${If} $0 != 0
    MessageBox MB_OK|MB_ICONSTOP "$(DoesNotRun)" /SD IDOK
    SetErrorLevel 2
  ${EndIf}

  CreateDirectory "${MENU}"
  !insertmacro Shortcut "$DESKTOP\judgedesk" pythonw.exe start
  !insertmacro Shortcut "${MENU}\judgedesk" pythonw.exe start
  !insertmacro Shortcut "${MENU}\$(ResetEntry)" pythonw.exe "start --reset-password"
  !insertmacro Shortcut "${MENU}\$(StopEntry)" pythonw.exe stop
  !insertmacro Shortcut "${MENU}\$(DemoEntry)" python.exe "demo --port 0"

  WriteRegStr HKCU "${KEY}" "DisplayName" "judgedesk"
  WriteRegStr HKCU "${KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${KEY}" "DisplayIcon" "$INSTDIR\judgedesk.ico"
  WriteRegStr HKCU "${KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${KEY}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\judgedesk.cmd"
  Delete "$INSTDIR\judgedesk.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  RMDir "${MENU}"
  Delete "$DESKTOP\judgedesk.lnk"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
