<dtpa:dataTransferProcess name="DTP_TODAY" xmlns:dtpa="http://www.sap.com/bw/modeling/DataTransferProcess.ecore">
  <source name="ZFUEL_IN" tlogo="ADSO"/>
  <target name="ZFUEL" tlogo="ADSO"/>
  <extractionSettings extractionMode="F"/>
  <filter>
    <fields name="CALDAY" selected="true"><routine><code>l_t_range-low = sy-datum.</code></routine></fields>
  </filter>
</dtpa:dataTransferProcess>
