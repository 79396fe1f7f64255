<dtpa:dataTransferProcess name="DTP_OVERWRITES" xmlns:dtpa="http://www.sap.com/bw/modeling/DataTransferProcess.ecore">
  <source name="ZFUEL_IN" tlogo="ADSO"/>
  <target name="ZTANK" tlogo="ADSO"/>
  <extractionSettings extractionMode="F"/>
</dtpa:dataTransferProcess>
