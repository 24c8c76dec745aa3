<!-- A drawing that visitors leave behind: vines grow where they walk, and flower where they pause. -->
<show>
  <scene name="garden" background="#040814">
    <!-- The script declares `life` and `stem`, so they are attributes here and sliders in the console. -->
    <script file="garden.lua" life="90"/>
  </scene>

  <!-- In an empty room, two ghosts keep it growing. -->
  <idle ghosts="2"/>
</show>
