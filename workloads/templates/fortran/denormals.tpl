== diffusion-front
N: 1000..4000
also: scalar-loop
--
real :: u(${N}),v(${N})
contains
subroutine setup
  call random_number(u)
  u = u*<<<1e-37*1e-2:::1e-3>>>
end subroutine
integer(i8) function step()
  v(2:${N}-1) = 0.1*u(:${N}-2)+0.8*u(2:${N}-1)+0.1*u(3:)
  step = int(v(seven))
end function

== decayed-isotope
N: 1000..4000
also: dependency-chain
--
real(dp) :: y
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  y = seven*1d-300
  y = y*<<<1d-10:::1d200>>>
  do i=1,${N}
    y = y*0.9999d0
  end do
  step = bits(y)
end function
