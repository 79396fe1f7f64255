<trfn:transformation name="SUMS" xmlns:trfn="http://www.sap.com/bw/modeling/Trfn.ecore">
  <source id="0" name="ZFUEL_IN" type="ADSO"/>
  <target id="0" name="ZFUEL" type="ADSO">
    <segment name="segment1">
      <element name="CAR" key="true"/>
      <element name="LITRES" key="false" aggregationType="SUM" aggregationBehavior="SUM"/>
    </segment>
  </target>
</trfn:transformation>
