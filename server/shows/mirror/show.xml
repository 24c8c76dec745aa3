<!-- An upright mirror for a webcam, which answers whole bodies. -->
<show>
  <stage width="1080" height="1920"/>

  <!-- The camera stands upright, and must not see the screen. The range takes the middle of its picture, and
       mirrors it. -->
  <!-- <source camera="/dev/video0"><range x="0.71 0.29"/></source> -->

  <scene name="mirror" background="#03020e">
    <!-- A veil of light, which parts round a body, is flung by an arm, and drifts back on weak springs. With no
         force, only the outline acts. -->
    <swarm name="veil" count="60000" size="5" force="0" life="0" spring="1.2" current="110" streak="0.16" hot="300"
           palette="#4030d8 #30a8ff #ffe8c0"/>
    <bodies width="5" glow="50" palette="#ffb060 #ff60a8 #70e8ff"/>
  </scene>
</show>
