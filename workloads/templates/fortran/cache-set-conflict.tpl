== leading-dimension-power-of-two
P: 512 | 1024 | 2048
also: scalar-loop
--
real(dp) :: a(${P}<<<:::+8>>>,64)
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i, j
  do i=1,400+zero
    do j=1,64+zero
      a(i,j) = a(i,j)*0.5d0+i
    end do
  end do
  step = bits(a(seven,2))
end function

== many-fields-same-size
P: 512 | 1024 | 2048
also: scalar-loop
--
real(dp) :: f(${P}<<<:::+24>>>,20)
contains
subroutine setup
  call random_number(f)
end subroutine
integer(i8) function step()
  integer :: i, k
  do i=1,${P}
    do k=2,20+zero
      f(i,k) = f(i,1)*k
    end do
  end do
  step = bits(f(seven,2))
end function
