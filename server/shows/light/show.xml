<!-- Pure light: a shader, and 400,000 particles that fold like silk. It needs a GPU. -->
<show>
  <scene name="light" background="#010108">
    <shader file="aurora.fs"><input name="glow" value="0.5"/></shader>
    <!-- Each particle is faint, never dies, and is tied to its place by a weak spring. So together they are one
         sheet, which the current and the visitors fold, and the light is where it lies thick. -->
    <swarm count="400000" size="3" opacity="0.6" streak="0.05" life="0" spring="0.55" current="130" force="160"
           hot="160" palette="#3018c0 #2060ff #20c0ff #ffd080 #ff6030"/>
    <bloom strength="0.9"/>
  </scene>

  <idle after="20" ghosts="3"/>
</show>
