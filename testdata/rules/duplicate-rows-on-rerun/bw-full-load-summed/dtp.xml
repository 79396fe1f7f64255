<dtpa:dataTransferProcess name="DTP_FULL" xmlns:dtpa="http://www.sap.com/bw/modeling/DataTransferProcess.ecore">
  <source name="ZFUEL_IN" tlogo="ADSO"/>
  <target name="ZFUEL" tlogo="ADSO"/>
  <extractionSettings extractionMode="F"/>
</dtpa:dataTransferProcess>
