<?xml version="1.0" encoding="UTF-8"?>
<!-- The show that runs when none is given. -->
<show version="1">
  <stage width="1920" height="1080"/>
  <scene name="tiles" background="#04050c">
    <tiles/>
  </scene>
</show>
